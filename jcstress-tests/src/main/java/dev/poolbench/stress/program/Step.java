package dev.poolbench.stress.program;

/** One operation on a subject, and how a printed program shows it. */
record Step<S>(String text, Body<S> body) {
  interface Body<S> {
    void perform(S subject, Actor actor) throws Exception;
  }

  @Override
  public String toString() {
    return text;
  }
}
