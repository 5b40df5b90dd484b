package dev.poolbench.measure.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** Values over time, as JSON for the page's script. */
public final class LineChart {
  private final String title;
  private final String conditions;
  private final ObjectNode data = JsonNodeFactory.instance.objectNode();
  private final ArrayNode lines = data.putArray("lines");
  private final ArrayNode marks = data.putArray("marks");

  public LineChart(String title, String conditions, String across) {
    this.title = title;
    this.conditions = conditions;
    data.put("across", across);
  }

  /** Values that are not above zero then leave a gap. */
  public LineChart logarithmic() {
    data.put("logarithmic", true);
    return this;
  }

  /** Each point is its place across, and its value. */
  public LineChart line(String name, List<Map.Entry<Double, Double>> points) {
    ArrayNode pairs = lines.addObject().put("name", name).putArray("points");
    points.forEach(
        point ->
            pairs.addArray().add(point.getKey().floatValue()).add(point.getValue().floatValue()));
    return this;
  }

  /** A vertical line. */
  public LineChart mark(double place, String label) {
    marks.addObject().put("place", place).put("label", label);
    return this;
  }

  public String title() {
    return title;
  }

  public String conditions() {
    return conditions;
  }

  public String json() {
    return data.toString();
  }
}
