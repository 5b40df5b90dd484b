package dev.poolbench.measure.run.launch.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Makes each iteration wait for its turn, and ends the JVM if whoever gives the turns has gone.
 *
 * <p>Whenever the JVM pauses it sends a line, {@code STATE PID HEAP MAX_HEAP OPERATIONS}, and waits
 * for {@link #GO}. So a turn includes JMH's own work after an iteration, and a JVM's exit waits
 * too.
 */
public final class TurnHook implements InternalProfiler {
  /** The argument is any of these words, a comma, and the path of the socket. */
  public static final String IN_TURNS = "turns";

  public static final String IN_SLICES = "slices";
  public static final String IN_SHARED_JVM = "shared";
  public static final String UNTIL_STEADY = "steady";

  public static final String BEFORE_WARMUP = "warmup";
  public static final String BEFORE_MEASUREMENT = "measurement";
  public static final String BEFORE_EXIT = "exit";

  /** A secondary row that is only for joining the slices. */
  public static final String OPERATIONS = "slice.operations";

  public static final byte GO = 'g';

  /** The last turn, in which the JVM only exits. */
  public static final byte LEAVE = 'l';

  /** Does what JMH does at its timeout, and is answered by one of the two lines below. */
  public static final byte INTERRUPT = 'i';

  public static final String IN_FIXTURE = "in-fixture";

  /** Followed by the place in the code. */
  public static final String STUCK_AT = "stuck-at ";

  private final boolean inTurns;
  private final boolean sliced;
  private final boolean shared;
  private final String socket;
  private final Semaphore turns = new Semaphore(0);
  private final PageFaultWarmup pageFaults = new PageFaultWarmup();
  private final @Nullable JitWarmup jit;
  private final @Nullable SteadyWarmup steady;
  private @Nullable SocketChannel channel;
  private int measured;
  private long lastOperations;
  private volatile boolean inLastIteration;

  /** JMH's host makes one too, only to see that it can: so this must not connect yet. */
  public TurnHook(String argument) {
    String words = argument.substring(0, argument.indexOf(','));
    inTurns = words.contains(IN_TURNS);
    sliced = words.contains(IN_SLICES);
    shared = words.contains(IN_SHARED_JVM);
    jit = sliced && shared ? new JitWarmup() : null;
    steady = words.contains(UNTIL_STEADY) ? new SteadyWarmup() : null;
    socket = argument.substring(argument.indexOf(',') + 1);
  }

  @Override
  public String getDescription() {
    return "Takes turns with other JVMs";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    boolean warmup = iteration.getType() == IterationType.WARMUP;
    inLastIteration = !warmup && measured + 1 == iteration.getCount();
    pause(warmup ? BEFORE_WARMUP : BEFORE_MEASUREMENT);
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    lastOperations = result.getMetadata().getMeasuredOps();
    if (iteration.getType() == IterationType.MEASUREMENT) {
      if (++measured == iteration.getCount()) {
        pause(BEFORE_EXIT);
      }
    } else if (jit != null) {
      jit.afterWarmupSlice(iteration);
    } else if (sliced) {
      if (steady != null) {
        steady.afterWarmupSlice(iteration, lastOperations);
      }
      // Second, so that page faults can prolong what steadiness would end.
      pageFaults.afterWarmupSlice(iteration);
    }
    if (!inTurns) {
      return List.of();
    }
    // The compiler copies Run's constants, so that class need not be at hand.
    List<Result<?>> marks =
        new ArrayList<>(List.of(count(Run.SLICES, 1), count(OPERATIONS, lastOperations)));
    if (shared) {
      marks.add(count(Run.SHARED, 1));
    }
    return marks;
  }

  private static Result<?> count(String label, long count) {
    return new ScalarResult(label, (double) count, "#", AggregationPolicy.SUM);
  }

  private void pause(String state) {
    if (channel == null) {
      channel = connect();
    }
    Runtime jvm = Runtime.getRuntime();
    send(
        channel,
        String.join(
            " ",
            state,
            Long.toString(ProcessHandle.current().pid()),
            Long.toString(jvm.totalMemory()),
            Long.toString(jvm.maxMemory()),
            Long.toString(lastOperations)));
    turns.acquireUninterruptibly();
  }

  private SocketChannel connect() {
    try {
      SocketChannel opened = SocketChannel.open(UnixDomainSocketAddress.of(socket));
      Thread listener = new Thread(() -> listen(opened), "poolbench-turns");
      listener.setDaemon(true);
      listener.start();
      return opened;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A thread of its own, so that even a JVM that hangs in its turn outlives nobody. */
  private void listen(SocketChannel from) {
    ByteBuffer order = ByteBuffer.allocate(1);
    try (from) {
      while (from.read(order.clear()) > 0) {
        if (order.get(0) == INTERRUPT) {
          send(from, interruptBenchmark());
        } else {
          turns.release();
        }
        if (order.get(0) == LEAVE) {
          // A JVM that exits waits 300 ms for a thread that is still reading.
          return;
        }
      }
    } catch (IOException | UncheckedIOException e) {
      // A reset means what the end of the stream does.
    }
    ParentWatch.haltWithChildren();
  }

  /** A trial's set-up and tear-down may take their time. */
  private String interruptBenchmark() {
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    stacks.keySet().removeIf(thread -> !thread.getName().contains("-jmh-"));
    String place = "an unknown place";
    boolean measuring = false;
    for (StackTraceElement[] stack : stacks.values()) {
      for (int depth = stack.length - 1; depth >= 0; depth--) {
        if (stack[depth].getMethodName().startsWith("_jmh_tryInit_")) {
          return IN_FIXTURE;
        }
        measuring |= stack[depth].getMethodName().endsWith("_jmhStub");
        if (depth > 0 && stack[depth].getClassName().contains("jmh_generated")) {
          place = stack[depth - 1].toString();
        }
      }
    }
    if (inLastIteration && !measuring) {
      return IN_FIXTURE;
    }
    stacks.keySet().forEach(Thread::interrupt);
    return STUCK_AT + place;
  }

  private static void send(SocketChannel to, String line) {
    try {
      to.write(ByteBuffer.wrap(line.concat("\n").getBytes(UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
