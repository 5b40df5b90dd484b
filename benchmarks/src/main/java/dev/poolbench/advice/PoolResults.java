package dev.poolbench.advice;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.report.Layout;
import dev.poolbench.measure.report.Matrix;
import dev.poolbench.measure.stats.Component;
import dev.poolbench.measure.stats.Contenders;
import java.util.List;
import java.util.regex.Pattern;

/** All that {@code measure} is told about pools. Other projects' results are not affected by it. */
public final class PoolResults {
  /** The JDK's pool is best known with a linked queue. */
  public static final Component QUEUE = new Component("queue", "linked", MeasuredPool.OWN_QUEUE);

  public static final Contenders CONTENDERS =
      new Contenders(List.of("pool", "queue"), MeasuredPool.BASELINE, QUEUE);

  public static final Layout LAYOUT =
      new Layout(
          RankedRows::of,
          Advisor::on,
          // Under open-loop load the whole process is mostly the generator, so the workers' CPU
          // counts.
          new Layout.Metrics("cpu", "cpu.workers", "alloc", "total.", "rejected"),
          List.of(
              new Matrix.Axes("Pool × queue", CONTENDERS.by(List.of("pool")), "queue"),
              new Matrix.Axes("Pool × policy", CONTENDERS, "policy")),
          ShiftingResults::of);

  /**
   * Ours, and those of JMH's sample mode. The extremes are single observations, and are left out.
   */
  private static final Pattern PERCENTILE =
      Pattern.compile("(wait|total)\\.p[\\d.]+|(.*:)?p0\\.(50|90|95|99|999)");

  private PoolResults() {}

  public static boolean isLatency(Row row) {
    return PERCENTILE.matcher(row.key().metric()).matches();
  }

  public static boolean isAllocation(Row row) {
    return row.key().metric().equals("alloc") || row.key().metric().equals("gc.alloc.rate.norm");
  }
}
