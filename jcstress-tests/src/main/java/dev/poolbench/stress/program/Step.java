package dev.poolbench.stress.program;

/** One operation on a fixture, and how a printed program shows it. */
record Step<S>(String text, Body<S> body) {
  interface Body<S> {
    void perform(S fixture, ProgramThread actor) throws Exception;
  }

  @Override
  public String toString() {
    return text;
  }
}
