package dev.poolbench.testkit;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says in one line what the code under test threw: the call that we made, the root cause, and its
 * place. It reads printed stack traces, since nothing else comes back from a fork.
 */
public final class Thrown {
  private static final String FRAME = "\tat ";
  private static final String CAUSE = "Caused by: ";
  private static final Pattern EXCEPTION = Pattern.compile("[\\w.$]+(Exception|Error)\\b.*");

  private static final Predicate<String> HARNESS =
      startsWith(
          "dev\\.poolbench\\.(testkit|contenders|stress|bench|load|sizer|sizing|cli)\\.|org\\.openjdk\\.");
  private static final Predicate<String> PLUMBING =
      startsWith("(java|javax|jdk|sun|org\\.assertj|org\\.awaitility)\\.");
  private static final Predicate<String> JDKS_POOL_OR_QUEUE =
      startsWith("java\\.util\\.(Abstract|concurrent\\.\\w*(Queue|Deque|Executor|Pool))");

  /** These only say that something else was thrown. */
  private static final Predicate<String> WRAPPER =
      startsWith(
          "java\\.lang\\.(ExceptionInInitializerError|reflect\\.InvocationTargetException"
              + "|NoClassDefFoundError: Could not initialize)");

  /** How the JVM repeats the failure of a static initialiser to each later user of the class. */
  private static final Pattern REPEATED =
      Pattern.compile(
          "java\\.lang\\.ExceptionInInitializerError: Exception (.*) \\[in thread \".*\"]");

  /** One exception in a chain of causes. Its frames begin with the innermost. */
  private record Link(String text, List<String> frames) {
    /** The frames of the call that the harness made. */
    Stream<String> called() {
      return frames.stream().takeWhile(HARNESS.negate());
    }
  }

  /** A call into the code under test. */
  public interface Call {
    void run() throws Exception;
  }

  private Thrown() {}

  /**
   * Makes a call that must throw, and returns what it threw.
   *
   * @param what the call as the user should read it, such as {@code offer(null)}
   * @throws AssertionError if it returns, or throws something else
   */
  public static <T extends Throwable> T expect(Class<T> type, String what, Call call) {
    String rule = what + " must throw " + (type == Throwable.class ? "" : type.getSimpleName());
    try {
      call.run();
    } catch (Throwable thrown) {
      if (type.isInstance(thrown)) {
        return type.cast(thrown);
      }
      throw thrown instanceof AssertionError broken
          ? broken
          : new AssertionError(rule.strip() + ", but " + describe(thrown), thrown);
    }
    throw new AssertionError(rule.strip() + ", but it returned");
  }

  /** The broken rule that a scenario threw, or else one that describes what the scenario met. */
  public static AssertionError asBrokenRule(Throwable thrown) {
    // An assert in the code under test is no message of ours, and may have none.
    return thrown instanceof AssertionError broken && !isFromCodeUnderTest(thrown)
        ? broken
        : new AssertionError(describe(thrown), thrown);
  }

  /** Whether it was made outside the harness, its libraries and the JDK. */
  private static boolean isFromCodeUnderTest(Throwable thrown) {
    return chain(print(thrown)).get(0).called().anyMatch(PLUMBING.negate());
  }

  public static String describe(Throwable thrown) {
    return describe(chain(print(thrown)));
  }

  /** Describes the first stack trace in a log, if there is one. */
  public static Optional<String> describeFirstIn(String log) {
    List<String> lines =
        log.lines().map(line -> line.replaceFirst("^Exception in thread \".*?\" ", "")).toList();
    for (int i = 0; i < lines.size(); i++) {
      boolean hasFrames = i + 1 < lines.size() && lines.get(i + 1).startsWith(FRAME);
      if (hasFrames || EXCEPTION.matcher(lines.get(i)).matches()) {
        return Optional.of(describe(chain(lines.subList(i, lines.size()))));
      }
    }
    return Optional.empty();
  }

  private static String describe(List<Link> chain) {
    for (Predicate<String> underTest : List.of(PLUMBING.negate(), JDKS_POOL_OR_QUEUE)) {
      for (int i = 0; i < chain.size(); i++) {
        Optional<String> call = chain.get(i).called().filter(underTest).reduce((in, out) -> out);
        if (call.isPresent()) {
          return method(call.get())
              + " threw "
              + causes(chain.subList(i, chain.size()), call.get());
        }
      }
    }
    return "a call threw " + causes(chain, "");
  }

  private static String causes(List<Link> chain, String call) {
    Link root = chain.get(chain.size() - 1);
    Link outer = chain.stream().filter(link -> !WRAPPER.test(link.text())).findFirst().orElse(root);
    String cause = REPEATED.matcher(root.text()).replaceFirst("$1");
    String place =
        root.called()
            .filter(PLUMBING.negate())
            .findFirst()
            .map(frame -> (frame.equals(call) ? "" : " in " + method(frame)) + line(frame))
            .orElse("");
    return (outer.text().endsWith(root.text()) ? "" : outer.text() + ", caused by ")
        + cause
        + place;
  }

  private static String method(String frame) {
    return frame
        .replaceFirst("\\(.*", "")
        .replaceFirst("(.*)\\.<clinit>", "the static initialiser of $1")
        .replaceFirst("(.*)\\.<init>", "the constructor of $1");
  }

  private static String line(String frame) {
    return frame.replaceFirst("[^(]*", " ");
  }

  private static List<String> print(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString().lines().toList();
  }

  private static List<Link> chain(List<String> lines) {
    List<Link> chain = new ArrayList<>(List.of(new Link(lines.get(0), new ArrayList<>())));
    for (String line : lines.subList(1, lines.size())) {
      List<String> frames = chain.get(chain.size() - 1).frames();
      if (line.startsWith(CAUSE)) {
        chain.add(new Link(line.substring(CAUSE.length()), new ArrayList<>()));
      } else if (line.startsWith(FRAME)) {
        // Without the names of its class loader and module.
        frames.add(line.substring(FRAME.length()).replaceFirst("^[^(]*/(?!0x)", ""));
      } else if (line.isBlank() && !frames.isEmpty()) {
        break;
      }
    }
    return chain;
  }

  private static Predicate<String> startsWith(String regex) {
    return Pattern.compile("^(" + regex + ")").asPredicate();
  }
}
