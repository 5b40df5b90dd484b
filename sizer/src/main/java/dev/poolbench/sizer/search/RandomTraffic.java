package dev.poolbench.sizer.search;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** Poisson arrivals, of which one stretch is as hard as the next. */
public record RandomTraffic(Arrivals arrivals, Tasks tasks) implements Traffic {
  private static final int SIMULATED = 300_000;

  @Override
  public double rate() {
    return arrivals.rate();
  }

  @Override
  public int burst() {
    return arrivals.burst();
  }

  @Override
  public Iterator<Arrival<Work>> forSimulation(double load) {
    return new Arrivals(rate() * load, burst()).schedule(tasks, SIMULATED, 0);
  }

  @Override
  public Iterator<Arrival<Work>> forTrial(double load, long seed) {
    return new Arrivals(rate() * load, burst()).schedule(tasks, Long.MAX_VALUE, seed);
  }

  @Override
  public Traffic hardestStretch(Duration length, PoolSizes sizes, List<TaskGroup> groups) {
    return this;
  }

  @Override
  public String describe() {
    return "random arrivals, " + Figures.of(rate()) + " a second";
  }
}
