package dev.poolbench.testkit;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A constant that has a name on the command line. */
public interface Labelled {
  /** The constant's name in Java. */
  String name();

  /** The constant's name on the command line and in result files. */
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static <E extends Enum<E> & Labelled> List<String> labels(Class<E> type) {
    return Stream.of(type.getEnumConstants()).map(constant -> constant.label()).toList();
  }

  static <E extends Enum<E> & Labelled> Optional<E> find(Class<E> type, String label) {
    return Stream.of(type.getEnumConstants()).filter(c -> c.label().equals(label)).findFirst();
  }

  /**
   * Finds a constant by its label.
   *
   * @throws IllegalArgumentException listing the valid labels, if there is none such
   */
  static <E extends Enum<E> & Labelled> E parse(Class<E> type, String label) {
    return find(type, label)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "'" + label + "' is not one of " + String.join(", ", labels(type))));
  }
}
