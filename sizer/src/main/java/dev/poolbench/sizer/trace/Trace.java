package dev.poolbench.sizer.trace;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Recorded tasks in order of arrival, in nanoseconds. Kept in columns: a row takes 18 bytes. */
public final class Trace {
  private final long[] arrivals;
  private final float[] durations;
  private final float[] cpu;
  private final short[] kinds;
  private final List<String> kindNames;
  private final List<String> notes;
  private final long unsettledNanos;

  Trace(
      long[] arrivals,
      float[] durations,
      float[] cpu,
      short[] kinds,
      List<String> kindNames,
      List<String> notes,
      long unsettledNanos) {
    this.arrivals = arrivals;
    this.durations = durations;
    this.cpu = cpu;
    this.kinds = kinds;
    this.kindNames = List.copyOf(kindNames);
    this.notes = List.copyOf(notes);
    this.unsettledNanos = unsettledNanos;
  }

  /** The rows from this one on, with a note that says why. */
  Trace from(int row, String note) {
    return new Trace(
        Arrays.copyOfRange(arrivals, row, size()),
        Arrays.copyOfRange(durations, row, size()),
        Arrays.copyOfRange(cpu, row, size()),
        Arrays.copyOfRange(kinds, row, size()),
        kindNames,
        Stream.concat(notes.stream(), Stream.of(note)).toList(),
        0);
  }

  Trace unsettledFor(long nanos) {
    return new Trace(arrivals, durations, cpu, kinds, kindNames, notes, nanos);
  }

  /** For so long at its beginning, making the trace may have disturbed the service. */
  public long unsettledNanos() {
    return unsettledNanos;
  }

  public int size() {
    return arrivals.length;
  }

  /** From the first task's arrival. */
  public long arrival(int row) {
    return arrivals[row] - arrivals[0];
  }

  public long duration(int row) {
    return (long) durations[row];
  }

  public boolean hasCpu(int row) {
    return !Float.isNaN(cpu[row]);
  }

  /** At most the duration, which a coarse CPU clock can exceed. */
  public long cpu(int row) {
    return (long) Math.min(cpu[row], durations[row]);
  }

  /** An index into {@link #kindNames}. */
  public int kind(int row) {
    return kinds[row];
  }

  /** A task without a kind has the empty name. */
  public List<String> kindNames() {
    return kindNames;
  }

  /** What had to be assumed in reading it, a sentence each. */
  public List<String> notes() {
    return notes;
  }

  public long span() {
    return arrival(size() - 1);
  }

  /** Tasks a second, on average. */
  public double rate() {
    return (size() - 1) * 1e9 / span();
  }
}
