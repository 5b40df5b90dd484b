package dev.poolbench.measure.gate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;
import one.convert.Frame;

/**
 * Draws the candidate's profile, in red where it takes longer than the base's and in blue where
 * less.
 */
final class FlameGraphPage {
  /** The graph counts in whole samples. So many stand for one operation of the base. */
  private static final int SAMPLES = 10_000;

  private FlameGraphPage() {}

  static void write(String title, Profile base, Profile candidate, Path file) throws IOException {
    Arguments options = new Arguments();
    options.title = asText(title);
    FlameGraph graph = graphOf(candidate, options);
    graph.diff(graphOf(base, options));
    graph.dump(Files.newOutputStream(file));
  }

  private static FlameGraph graphOf(Profile profile, Arguments options) {
    FlameGraph graph = new FlameGraph(options);
    profile
        .times()
        .forEach(
            (methods, time) -> {
              CallStack stack = new CallStack();
              methods.forEach(method -> stack.push(asText(method), Frame.TYPE_JIT_COMPILED));
              graph.addSample(stack, Math.max(1, Math.round(time * SAMPLES)));
            });
    return graph;
  }

  /** The converter writes titles and names into its page as they are. */
  private static String asText(String text) {
    return text.replace('<', '‹').replace('>', '›').replaceAll("[&\\p{Cc}]", " ");
  }
}
