package dev.poolbench.sizer.proof;

/** The time within which 99% of the arrivals of a kind must end. */
record Target(Kind kind, int millis) {
  String text() {
    return kind.label(millis + "ms");
  }
}
