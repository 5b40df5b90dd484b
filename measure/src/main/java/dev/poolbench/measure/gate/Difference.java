package dev.poolbench.measure.gate;

import java.util.List;
import java.util.Optional;

/**
 * How the footprints of one row differ between the two jars.
 *
 * @param doubt why there may be a difference that the footprints cannot show
 */
record Difference(
    List<String> classes, List<String> resources, List<String> settings, Optional<String> doubt) {

  static Difference unknown(String why) {
    return new Difference(List.of(), List.of(), List.of(), Optional.of(why));
  }

  boolean showsNothing() {
    return classes.isEmpty() && resources.isEmpty() && settings.isEmpty();
  }

  boolean isCertainlyNone() {
    return showsNothing() && doubt.isEmpty();
  }
}
