package dev.poolbench.stress.program;

/**
 * A program that fails.
 *
 * @param seed gives the program as it was drawn
 * @param symptom what the smallest program did wrong
 * @param program the smallest part of the drawn program that was seen to fail
 */
public record Counterexample(long seed, String symptom, String program) {
  @Override
  public String toString() {
    return symptom + "\nSeed " + seed + "; the smallest program that still fails:\n" + program;
  }
}
