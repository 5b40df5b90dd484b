package dev.poolbench.measure.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** Values over time, as JSON for the page's script. */
public record LineChart(String title, String conditions, ObjectNode data) {
  public LineChart(String title, String conditions, String across) {
    this(title, conditions, JsonNodeFactory.instance.objectNode());
    data.putArray("lines");
    data.putArray("marks");
    data.put("across", across);
  }

  /** Makes the vertical axis logarithmic. A value that is not above zero then leaves a gap. */
  public LineChart logarithmic() {
    data.put("logarithmic", true);
    return this;
  }

  /** Each point is an x and a y. */
  public LineChart line(String name, List<Map.Entry<Double, Double>> points) {
    ArrayNode pairs =
        data.withArrayProperty("lines").addObject().put("name", name).putArray("points");
    points.forEach(
        point ->
            pairs.addArray().add(point.getKey().floatValue()).add(point.getValue().floatValue()));
    return this;
  }

  /** A vertical line. */
  public LineChart mark(double place, String label) {
    data.withArrayProperty("marks").addObject().put("place", place).put("label", label);
    return this;
  }
}
