package dev.poolbench.measure.io;

import java.util.Collection;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.util.ListStatistics;

/**
 * A percentile in microseconds, as a JMH result. Its score comes from all the iterations'
 * histograms merged, and its error from how the percentile varied between them.
 */
public final class Percentile extends Result<Percentile> {
  private static final long serialVersionUID = 1;

  private final Histogram nanos;
  private final double percent;

  public Percentile(String label, Histogram nanos, double percent) {
    this(label, nanos, percent, new double[] {micros(nanos, percent)});
  }

  private Percentile(String label, Histogram nanos, double percent, double[] byIteration) {
    super(
        ResultRole.SECONDARY, label, new ListStatistics(byIteration), "us", AggregationPolicy.AVG);
    this.nanos = nanos;
    this.percent = percent;
  }

  private static double micros(Histogram nanos, double percent) {
    return nanos.getValueAtPercentile(percent) / 1e3;
  }

  public Histogram histogram() {
    return nanos;
  }

  @Override
  public double getScore() {
    return micros(nanos, percent);
  }

  @Override
  public double[] getScoreConfidence() {
    return new double[] {getScore() - getScoreError(), getScore() + getScoreError()};
  }

  @Override
  protected Aggregator<Percentile> getThreadAggregator() {
    return this::merge;
  }

  @Override
  protected Aggregator<Percentile> getIterationAggregator() {
    return this::merge;
  }

  private Percentile merge(Collection<Percentile> parts) {
    Histogram merged = new Histogram(nanos);
    parts.forEach(part -> merged.add(part.nanos));
    return new Percentile(
        label, merged, percent, parts.stream().mapToDouble(Percentile::getScore).toArray());
  }
}
