package dev.poolbench.measure.compare;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import java.util.Comparator;

/**
 * A parameter that names a part which contenders are fitted with, such as a codec's buffer.
 *
 * @param usual the value that a baseline has, if it was measured with several
 * @param builtIn the value for a contender that brings its own, and so competes under every other
 */
public record ComponentParam(String param, String usual, String builtIn) {
  Comparator<Row> usualFirst() {
    return Comparator.comparing(row -> !row.key().param(param).equals(usual));
  }

  public boolean isBuiltIn(RowKey key, String name) {
    return name.equals(param) && key.param(name).equals(builtIn);
  }
}
