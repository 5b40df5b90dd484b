package dev.poolbench.sizing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.Table;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Advice for people and for programs. */
public final class AdviceText {
  /** What the builder makes unless it is given a variant. */
  public static final BuiltInPool BUILDERS_POOL = BuiltInPool.CAS;

  private AdviceText() {}

  public static String plain(Advice advice, String measuredOn) {
    if (advice instanceof Advice.Infeasible infeasible) {
      return "Not feasible: " + infeasible.reason() + ".\n";
    }
    Advice.Pool pool = (Advice.Pool) advice;
    Table loads =
        Table.of(pool.loads())
            .column("load", at -> Figures.of(at.load()) + "x")
            .column("p50 ms", both(figures -> figures.p50Nanos() / 1e6))
            .column("p99 ms", both(figures -> figures.p99Nanos() / 1e6))
            .column("goodput /s", both(Performance::goodput))
            .column("rejected %", both(figures -> 100 * figures.rejected()))
            .build();
    return """
        Workers: %d
          %s.
        Queue capacity: %d
          %s.
        Policy: %s
          %s.

        Measured, with the estimate in brackets:
        %s%s
        With poolbench:
          %s
        With the JDK alone:
          %s
        """
        .formatted(
            pool.workers(),
            pool.whyWorkers(),
            pool.queueCapacity(),
            pool.whyCapacity(),
            Advice.Pool.POLICY,
            Advice.Pool.WHY_POLICY,
            Format.TABLE.render(loads),
            pool.warnings().stream().map(warning -> warning + "\n").collect(joining()),
            builderCode(pool, measuredOn),
            jdkCode(pool));
  }

  private static Function<Advice.AtLoad, Object> both(ToDoubleFunction<Performance> figure) {
    return at ->
        "%s (%s)"
            .formatted(
                Figures.of(figure.applyAsDouble(at.measured())),
                Figures.of(figure.applyAsDouble(at.estimated())));
  }

  public static String json(Advice advice, String measuredOn) {
    ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("feasible", advice instanceof Advice.Pool);
    if (advice instanceof Advice.Pool pool) {
      json.put("workers", pool.workers())
          .put("queueCapacity", pool.queueCapacity())
          .put("policy", Advice.Pool.POLICY);
      json.putObject("reasons")
          .put("workers", pool.whyWorkers())
          .put("queueCapacity", pool.whyCapacity())
          .put("policy", Advice.Pool.WHY_POLICY);
      ArrayNode loads = json.putArray("loads");
      for (Advice.AtLoad at : pool.loads()) {
        ObjectNode load = loads.addObject().put("load", at.load());
        fill(load.putObject("measured"), at.measured());
        fill(load.putObject("estimated"), at.estimated());
      }
      pool.warnings().forEach(json.putArray("warnings")::add);
      json.putObject("code")
          .put("poolbench", builderCode(pool, measuredOn))
          .put("jdk", jdkCode(pool));
    } else {
      json.putNull("workers")
          .putNull("queueCapacity")
          .put("reason", ((Advice.Infeasible) advice).reason());
    }
    return json.toPrettyString() + "\n";
  }

  private static void fill(ObjectNode json, Performance figures) {
    json.put("p50Millis", figures.p50Nanos() / 1e6)
        .put("p99Millis", figures.p99Nanos() / 1e6)
        .put("goodput", figures.goodput())
        .put("rejected", figures.rejected());
  }

  private static String builderCode(Advice.Pool pool, String measuredOn) {
    String variant =
        BuiltInPool.ours().stream()
                .anyMatch(ours -> ours != BUILDERS_POOL && ours.label().equals(measuredOn))
            ? ".variant(Variant." + measuredOn.toUpperCase(Locale.ROOT) + ")"
            : "";
    return "ThreadPool pool = ThreadPool.builder()%s.size(%d).queueCapacity(%d).build();"
        .formatted(variant, pool.workers(), pool.queueCapacity());
  }

  private static String jdkCode(Advice.Pool pool) {
    return "ThreadPoolExecutor pool = new ThreadPoolExecutor(%d, %d, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>(%d));"
        .formatted(pool.workers(), pool.workers(), pool.queueCapacity());
  }
}
