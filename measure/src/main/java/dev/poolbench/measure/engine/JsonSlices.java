package dev.poolbench.measure.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.measure.engine.hook.TurnHook;
import dev.poolbench.measure.model.Unit;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.openjdk.jmh.util.ListStatistics;

/** What {@link JmhResults#joinSlices} does, for a fork of which there is only JMH's JSON. */
final class JsonSlices {
  private JsonSlices() {}

  static void join(ObjectNode result, Timing timing) {
    ObjectNode secondary = (ObjectNode) result.path("secondaryMetrics");
    JsonNode counted = secondary.remove(TurnHook.OPERATIONS);
    JsonNode primary = result.path("primaryMetric");
    int inEach = timing.measurement().slicesInEach();
    int slices = inEach * timing.measurement().count();
    if (counted == null || valuesOf(counted).length != slices) {
      return;
    }
    // Sample mode's histograms add up by themselves, and its slices are taken as equally long.
    boolean sampled = !primary.has("rawData");
    double[] operations = valuesOf(counted);
    double[] scores =
        sampled ? DoubleStream.of(operations).map(count -> 1 / count).toArray() : valuesOf(primary);
    SliceWeights weights = new SliceWeights(operations, scores, unitOf(primary));
    for (JsonNode metric : secondary) {
      if (SliceWeights.suit(unitOf(metric)) && valuesOf(metric).length == slices) {
        join(metric, weights, inEach);
      }
    }
    if (sampled) {
      return;
    }
    join(primary, weights, inEach);
    result
        .put("warmupIterations", timing.warmup().count())
        .put("warmupTime", timing.warmup().asJmhTime().toString())
        .put("measurementIterations", timing.measurement().count())
        .put("measurementTime", timing.measurement().asJmhTime().toString());
  }

  private static void join(JsonNode node, SliceWeights weights, int inEach) {
    ObjectNode metric = (ObjectNode) node;
    double[] slices = valuesOf(metric);
    double[] iterations =
        IntStream.range(0, slices.length / inEach)
            .mapToDouble(i -> weights.join(slices, unitOf(metric), i * inEach, (i + 1) * inEach))
            .toArray();
    ListStatistics joined = new ListStatistics(iterations);
    metric.put("score", joined.getMean()).put("scoreError", joined.getMeanErrorAt(0.999));
    fill(metric.putArray("scoreConfidence"), joined.getConfidenceIntervalAt(0.999));
    fill(metric.putArray("rawData").addArray(), iterations);
    metric
        .path("scorePercentiles")
        .properties()
        .forEach(
            entry ->
                entry.setValue(
                    metric.numberNode(joined.getPercentile(Double.parseDouble(entry.getKey())))));
  }

  private static void fill(ArrayNode array, double[] values) {
    DoubleStream.of(values).forEach(array::add);
  }

  private static double[] valuesOf(JsonNode metric) {
    return metric.path("rawData").path(0).valueStream().mapToDouble(JsonNode::asDouble).toArray();
  }

  private static Unit unitOf(JsonNode metric) {
    return Unit.parse(metric.path("scoreUnit").asText());
  }
}
