package dev.poolbench.pool;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each Java example in the library's guide. */
class GuideTest {
  private static final String IMPORTS =
      Stream.of(
              "dev.poolbench.monitor",
              "dev.poolbench.pool",
              "dev.poolbench.queue",
              "dev.poolbench.reject",
              "dev.poolbench.tune",
              "java.time",
              "java.util",
              "java.util.concurrent",
              "org.springframework.context.annotation")
          .map(name -> "import " + name + ".*;")
          .collect(joining());

  static Stream<String> examples() throws IOException {
    String text =
        Files.readString(Path.of("../../docs/library.md"))
            + Files.readString(Path.of("../../docs/self-sizing.md"))
            + Files.readString(Path.of("../../README.md"));
    return Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(block -> block.group(1));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void example_compiles(String example, @TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            IMPORTS
                + "class Example { ThreadPool pool; void run() throws Exception {\n"
                + example
                + "} }");

    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-nowarn", source.toString()))
        .isZero();
  }
}
