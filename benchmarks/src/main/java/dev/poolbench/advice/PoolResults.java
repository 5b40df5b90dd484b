package dev.poolbench.advice;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.measure.compare.ComponentParam;
import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.report.Matrix;
import java.util.List;

/** All that {@code measure} is told about pools. Other projects' results are not affected by it. */
public final class PoolResults {
  /** The JDK's pool is best known with a linked queue. */
  public static final ComponentParam QUEUE =
      new ComponentParam("queue", "linked", MeasuredPool.OWN_QUEUE);

  public static final Contenders CONTENDERS =
      new Contenders(List.of("pool", "queue"), MeasuredPool.BASELINE, QUEUE);

  public static final Conventions CONVENTIONS =
      new Conventions(
          CONTENDERS,
          RankedRows::of,
          Advisor::on,
          // Under open-loop load the generator uses most of the CPU, so the workers' is charted.
          new Conventions.Metrics(
              "cpu", "cpu.workers", "alloc", List.of("total.", "wait."), "rejected"),
          List.of(
              new Matrix.Axes("Pool × queue", CONTENDERS.by(List.of("pool")), "queue"),
              new Matrix.Axes("Pool × policy", CONTENDERS, "policy")),
          ShiftingResults::of);

  private PoolResults() {}
}
