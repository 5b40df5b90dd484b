package dev.poolbench.measure.compare;

import dev.poolbench.measure.model.Row;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** Which rows are compared, and the change that each may show, as a share of its base. */
public interface Tolerances {
  double USUAL = 0.10;

  /** Empty for a row that is left out. */
  OptionalDouble forRow(Row row);

  /** For the primary rows alone. */
  static Tolerances of(double share) {
    return row -> row.key().isPrimary() ? OptionalDouble.of(share) : OptionalDouble.empty();
  }

  /** These tolerances, except that the given rows have this share. */
  default Tolerances and(Predicate<Row> rows, double share) {
    return row -> rows.test(row) ? OptionalDouble.of(share) : forRow(row);
  }
}
