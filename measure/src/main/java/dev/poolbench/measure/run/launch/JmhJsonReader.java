package dev.poolbench.measure.run.launch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.AverageTimeResult;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.results.SampleTimeResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.results.ThroughputResult;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.SampleBuffer;

/** Turns the JSON that one JMH fork wrote back into JMH's own results. */
public final class JmhJsonReader {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** In sample mode JMH derives these from the histogram again. */
  private static final Pattern OWN_PERCENTILE = Pattern.compile("([^·]*·)?p\\d\\.\\d+");

  private JmhJsonReader() {}

  public static List<BenchmarkResult> read(Path file) throws IOException {
    return JSON.readTree(file.toFile()).valueStream().map(JmhJsonReader::fork).toList();
  }

  private static BenchmarkResult fork(JsonNode json) {
    BenchmarkParams params = params(json);
    List<Result<?>> scores = primaryScores(json.path("primaryMetric"), params);
    JsonNode secondary = json.path("secondaryMetrics");
    double[] operations = values(secondary.path(TurnHook.OPERATIONS));
    List<IterationResult> iterations = new ArrayList<>();
    for (int i = 0; i < scores.size(); i++) {
      long count = i < operations.length ? (long) operations[i] : 0;
      iterations.add(
          new IterationResult(
              params, params.getMeasurement(), new IterationResultMetaData(count, count)));
      iterations.get(i).addResult(scores.get(i));
    }
    BenchmarkResult fork = new BenchmarkResult(params, iterations);
    for (Map.Entry<String, JsonNode> metric : secondary.properties()) {
      if (params.getMode() != Mode.SampleTime || !isOwnPercentile(metric.getKey(), params)) {
        addSecondary(metric.getKey(), metric.getValue(), iterations, fork);
      }
    }
    return fork;
  }

  /** Up to 1.36, its label began with the benchmark's method. */
  private static boolean isOwnPercentile(String label, BenchmarkParams params) {
    Matcher percentile = OWN_PERCENTILE.matcher(label);
    return percentile.matches()
        && (percentile.group(1) == null
            || (params.getBenchmark() + "·").endsWith("." + percentile.group(1)));
  }

  private static List<Result<?>> primaryScores(JsonNode metric, BenchmarkParams params) {
    String label = params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
    TimeUnit unit = params.getTimeUnit();
    List<Result<?>> scores = new ArrayList<>();
    for (JsonNode histogram : metric.path("rawDataHistogram").path(0)) {
      SampleBuffer samples = new SampleBuffer();
      for (JsonNode bin : histogram) {
        long nanos = Math.round(bin.path(0).asDouble() * unit.toNanos(1));
        LongStream.range(0, bin.path(1).asLong()).forEach(each -> samples.add(nanos));
      }
      scores.add(new SampleTimeResult(ResultRole.PRIMARY, label, samples, unit));
    }
    for (double value : values(metric)) {
      scores.add(primaryScore(label, value, params));
    }
    // With -Djmh.json.rawData=false there is only the score.
    return scores.isEmpty()
        ? List.of(primaryScore(label, metric.path("score").asDouble(), params))
        : scores;
  }

  /** A primary result with this score, in the unit of the parameters. */
  public static Result<?> primaryScore(String label, double score, BenchmarkParams params) {
    TimeUnit unit = params.getTimeUnit();
    return params.getMode() == Mode.Throughput
        ? new ThroughputResult(ResultRole.PRIMARY, label, score, unit.toNanos(1), unit)
        : new AverageTimeResult(ResultRole.PRIMARY, label, 1 / score, unit.toNanos(1), unit);
  }

  private static void addSecondary(
      String label, JsonNode metric, List<IterationResult> iterations, BenchmarkResult fork) {
    String unit = metric.path("scoreUnit").asText();
    double score = number(metric.path("score"));
    double[] values = values(metric);
    // With -Djmh.json.rawData=false the secondaries have iterations that the primary lacks.
    double[] known = values.length <= iterations.size() ? values : new double[0];
    DoubleSummaryStatistics all =
        DoubleStream.of(Arrays.copyOf(known, iterations.size())).summaryStatistics();
    AggregationPolicy policy = policyOf(all, score);
    for (int i = 0; i < known.length; i++) {
      iterations.get(i).addResult(new ScalarResult(label, known[i], unit, policy));
    }
    // A percentile of all samples follows from no iteration's, so it stands beside them.
    if (known.length == 0 || Math.abs(aggregate(all, policy) - score) > 1e-9 * Math.abs(score)) {
      fork.addBenchmarkResult(new ScalarResult(label, score, unit, AggregationPolicy.AVG));
    }
  }

  /** The file does not say how iterations add up, but its score shows it. */
  private static AggregationPolicy policyOf(DoubleSummaryStatistics all, double score) {
    return Stream.of(AggregationPolicy.values())
        .min(Comparator.comparingDouble(policy -> Math.abs(aggregate(all, policy) - score)))
        .orElseThrow();
  }

  private static double aggregate(DoubleSummaryStatistics all, AggregationPolicy policy) {
    return switch (policy) {
      case AVG -> all.getAverage();
      case SUM -> all.getSum();
      case MAX -> all.getMax();
      case MIN -> all.getMin();
    };
  }

  private static double[] values(JsonNode metric) {
    return metric
        .path("rawData")
        .path(0)
        .valueStream()
        .mapToDouble(JmhJsonReader::number)
        .toArray();
  }

  /** JMH writes NaN and the infinities as strings. */
  private static double number(JsonNode node) {
    return Double.parseDouble(node.asText().replace("INF", "Infinity"));
  }

  private static BenchmarkParams params(JsonNode json) {
    WorkloadParams workload = new WorkloadParams();
    json.path("params")
        .properties()
        .forEach(param -> workload.put(param.getKey(), param.getValue().asText(), 0));
    String unit = json.at("/primaryMetric/scoreUnit").asText().replaceAll("ops/|/op", "");
    int threads = json.path("threads").asInt();
    return new BenchmarkParams(
        json.path("benchmark").asText(),
        "",
        true,
        threads,
        new int[] {threads},
        List.of(),
        json.path("forks").asInt(),
        0,
        iterations(json, "warmup", IterationType.WARMUP),
        iterations(json, "measurement", IterationType.MEASUREMENT),
        Mode.deepValueOf(json.path("mode").asText()),
        workload,
        TimeValue.fromString("1" + unit).getTimeUnit(),
        1,
        json.path("jvm").asText(),
        json.path("jvmArgs").valueStream().map(JsonNode::asText).toList(),
        json.path("jdkVersion").asText(),
        json.path("vmName").asText(),
        json.path("vmVersion").asText(),
        json.path("jmhVersion").asText(),
        TimeValue.NONE);
  }

  private static IterationParams iterations(JsonNode json, String prefix, IterationType type) {
    String time = json.path(prefix + "Time").asText();
    return new IterationParams(
        type,
        json.path(prefix + "Iterations").asInt(),
        time.equals(TimeValue.NONE.toString()) ? TimeValue.NONE : TimeValue.fromString(time),
        json.path(prefix + "BatchSize").asInt(1));
  }
}
