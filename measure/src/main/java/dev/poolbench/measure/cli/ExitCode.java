package dev.poolbench.measure.cli;

/** What every command returns. */
public final class ExitCode {
  public static final int SUCCESS = 0;

  /** A regression, a failed benchmark or a target that cannot be met. */
  public static final int FINDING = 1;

  public static final int BAD_INPUT = 2;

  static final int INTERRUPTED = 130;

  private ExitCode() {}
}
