package dev.poolbench.sizer.proof;

/** A task that only waits. */
record Sleep(double millis) implements Runnable {
  @Override
  public void run() {
    Clock.sleep(millis);
  }
}
