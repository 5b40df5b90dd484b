package dev.poolbench.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the docs point at exists: pages, headings, scripts, modules and the names in the code. */
class DocLinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern SCRIPT_OR_MODULE =
      Pattern.compile("(?:\\b(?=scripts/)|-pl )([\\w/-]+)");
  private static final Pattern CODE_NAME = Pattern.compile("`([A-Za-z]+[A-Z]\\w+)`");

  @Test
  void everyLink_leadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : Pages.all()) {
      broken.addAll(brokenLinksIn(page));
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void brokenLinks_areFound(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("a.md"),
            "## It's `so`\n[a](#its-so) [b](a.md#gone) [c](b.md) scripts/gone");

    assertThat(brokenLinksIn(page))
        .containsExactly("a.md: ](a.md#gone)", "a.md: ](b.md)", "a.md: scripts/gone");
  }

  /** The changelog is left out, since it names what has been removed. */
  @Test
  void everyNameInCode_isInTheSources() throws IOException {
    Set<String> words = new HashSet<>();
    for (Path source : Pages.filesEndingIn(".java")) {
      words.addAll(List.of(Files.readString(source).split("\\W+")));
    }
    for (Path page : Pages.all()) {
      if (!page.endsWith("CHANGELOG.md")) {
        assertThat(
                CODE_NAME
                    .matcher(Files.readString(page))
                    .results()
                    .map(it -> it.group(1))
                    .filter(name -> !words.contains(name)))
            .as(page.toString())
            .isEmpty();
      }
    }
  }

  private static List<String> brokenLinksIn(Path page) throws IOException {
    String text = Files.readString(page);
    List<String> broken = new ArrayList<>();
    for (Matcher link = LINK.matcher(text); link.find(); ) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      if (!Files.exists(target)
          || (link.group(2) != null && !anchorsIn(target).contains(link.group(2)))) {
        broken.add(page.getFileName() + ": " + link.group());
      }
    }
    SCRIPT_OR_MODULE
        .matcher(text)
        .results()
        .filter(path -> !Files.exists(Pages.ROOT.resolve(path.group(1))))
        .forEach(path -> broken.add(page.getFileName() + ": " + path.group(1)));
    return broken;
  }

  /** As GitHub names them. */
  private static List<String> anchorsIn(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line ->
                line.replaceFirst("#+ ", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }
}
