package dev.poolbench.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles every {@code java} block of the docs, so that a name which the docs show cannot change
 * unnoticed.
 *
 * <ol>
 *   <li>A block without imports gets those of {@link #PACKAGES}.
 *   <li>A block in which a line begins with {@code class} or {@code public class} is a source file.
 *   <li>Any other block is the body of a method, and may use {@code pool} and {@code registry}.
 * </ol>
 */
class DocExamplesTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\b.*?$(.*?)^ *```");
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:public )?class (\\w+)");
  private static final String PACKAGES =
      """
      java.time java.util java.util.concurrent
      dev.poolbench.pool dev.poolbench.queue dev.poolbench.reject dev.poolbench.monitor
      dev.poolbench.tune dev.poolbench.micrometer io.micrometer.core.instrument
      org.springframework.context.annotation
      """;
  private static final String METHOD =
      "class Example { ThreadPool pool; MeterRegistry registry; void run() throws Exception {";

  @TempDir Path folder;

  @Test
  void everyExample_compiles() throws IOException {
    assertThat(errorsIn(Pages.all())).isEmpty();
  }

  @Test
  void brokenExample_isReportedWithItsPageAndLine() throws IOException {
    Path page = Files.writeString(folder.resolve("page.md"), "Text\n```java\npool.gone();\n```\n");

    assertThat(errorsIn(List.of(page))).contains("page_md", ".java:3:", "gone");
  }

  private String errorsIn(List<Path> pages) throws IOException {
    List<String> sources = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      for (Matcher block = BLOCK.matcher(text); block.find(); ) {
        int line = (int) text.substring(0, block.start(1)).lines().count();
        sources.add(writeSource(page, line, block.group(1)).toString());
      }
    }
    assertThat(sources).isNotEmpty();
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    arguments.addAll(sources);
    StringWriter log = new StringWriter();
    PrintWriter out = new PrintWriter(log);
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    return javac.run(out, out, arguments.toArray(String[]::new)) == 0 ? "" : "javac: " + log;
  }

  /** Each block gets a package of its own, and keeps the line numbers of its page. */
  private Path writeSource(Path page, int line, String block) throws IOException {
    String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + line;
    String imports =
        block.contains("\nimport ")
            ? ""
            : Stream.of(PACKAGES.split("\\s+"))
                .map(it -> "import " + it + ".*;")
                .collect(joining());
    Matcher type = CLASS.matcher(block);
    boolean whole = type.find();
    String code = whole ? block : METHOD + block + "}}";
    Path file = folder.resolve(name).resolve((whole ? type.group(1) : "Example") + ".java");
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file, "package " + name + ";" + imports + "\n".repeat(line - 1) + code);
  }
}
