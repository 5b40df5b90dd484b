package dev.poolbench.advice;

import static java.util.stream.Collectors.joining;

import dev.poolbench.bench.Scheduling;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Advice;
import dev.poolbench.measure.report.Grid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Results of our benchmarks with known true scores, and seeded noise of about 3%. */
final class GeneratedRun {
  final Run run = new Run("run", new LinkedHashMap<>(), List.of());
  private final Random random;
  int rounds = 8;
  double noise = 0.03;

  GeneratedRun(long seed) {
    random = new Random(seed);
  }

  /** The contender is a pool, with its queue after a slash unless it brings its own. */
  static RowKey key(String benchmark, int threads, String contender, String params) {
    String[] parts = (contender + "/own").split("/", -1);
    RowKey key = RowKey.of("dev.poolbench.bench." + benchmark, threads);
    for (String param :
        "capacity=0 workers=2 pool=%s queue=%s %s"
            .formatted(parts[0], parts[1], params)
            .strip()
            .split(" ", -1)) {
      key = key.with(param.split("=", 2)[0], param.split("=", 2)[1]);
    }
    return key;
  }

  void exactly(RowKey key, String unit, double... forks) {
    List<Sample> samples =
        IntStream.range(0, forks.length).mapToObj(i -> new Sample("run", i, forks[i])).toList();
    double score = DoubleStream.of(forks).average().orElseThrow();
    run.rows().put(key, new Row(key, Unit.parse(unit), score, Double.NaN, 1, samples, 0));
  }

  void add(RowKey key, String unit, double score) {
    exactly(
        key,
        unit,
        DoubleStream.generate(() -> score * Math.exp(noise * random.nextGaussian()))
            .limit(rounds)
            .toArray());
  }

  void trip(String contender, double micros) {
    add(key("RoundTrip.closedLoop", 1, contender, ""), "us/op", micros);
  }

  void rate(String benchmark, String contender, double perMicro) {
    add(
        key(benchmark, benchmark.matches("(Distinct|Throughput).*") ? 4 : 1, contender, "work=0"),
        "ops/us",
        perMicro);
  }

  void schedulingSet(String contender, double perMicro) {
    Scheduling.SET.forEach(benchmark -> rate(benchmark, contender, perMicro));
  }

  void overload(String contender, String policy, double lost, double p99) {
    RowKey key =
        key(
            "Latency.openLoop",
            1,
            contender,
            "capacity=64 rate=8000 burst=1 cpu=5 block=2000 policy=" + policy);
    exactly(key, "ops/s", 4000, 4000, 4000);
    exactly(key.withMetric("total.p99"), "us", 0.99 * p99, p99, 1.01 * p99);
    exactly(key.withMetric("rejected"), "%", lost);
  }

  Advice advice() {
    return Advisor.on(run, PoolResults.CONTENDERS);
  }

  /** Each line of the grid, with bars between its cells. */
  static List<String> linesOf(Grid grid) {
    return grid.lines().stream()
        .map(
            line ->
                line.cells().stream()
                    .map(cell -> cell.stream().map(Grid.Figure::text).collect(joining(", ")))
                    .collect(joining(" | ", line.name() + " | ", "")))
        .toList();
  }
}
