package dev.poolbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The report in a real browser: {@code ./mvnw verify -Dchromium=chromium}. */
@EnabledIfSystemProperty(named = "chromium", matches = ".+")
class ReportIT {
  private static final String HOSTILE = "</script><img src=x onerror=document.title='ran'+'away'>";

  @Test
  void page_drawsItsCharts_andRunsNoneOfTheData(@TempDir Path folder) throws Exception {
    Path results =
        Files.writeString(
            folder.resolve("r.json"),
            Files.readString(Path.of("src/test/resources/format-1/run/results.json"))
                .replace("\"cas\"", "\"" + HOSTILE + "\""));
    Path page = folder.resolve("report.html");
    assertThat(Invocation.inThisJvm("report", results, "-o", page).exitCode()).isZero();

    assertThat(drawn(page, folder))
        .contains("<svg", ">p99.9</text>", ">jdk/linked</text>", "class=\"whisker\"")
        .doesNotContain("ranaway", "<img")
        .doesNotContainPattern("(src|href)=\"(http|//)");
  }

  @Test
  void trend_marksItsSteps_andRunsNoneOfTheData(@TempDir Path folder) throws Exception {
    Path runs = Files.createDirectory(folder.resolve("runs"));
    for (int run = 0; run < 12; run++) {
      Files.writeString(
          runs.resolve("<img src=x>" + run + ".json"),
          """
              [{"benchmark": "a.Cart.total", "mode": "avgt", "params": {"size": "%s"},
                "primaryMetric": {"score": %d, "scoreUnit": "us/op"}}]"""
              .formatted(HOSTILE, run < 6 ? 10 : 20));
    }
    Path page = folder.resolve("trend.html");
    assertThat(Invocation.inThisJvm("trend", runs, "-o", page).exitCode()).isOne();

    assertThat(drawn(page, folder))
        .contains(">+100.0% at &lt;img src=x&gt;6</text>")
        .doesNotContain("ranaway", "<img");
  }

  @Test
  void plan_drawsItsCharts(@TempDir Path folder) throws Exception {
    Invocation.ofProgram(
        folder,
        Invocation.jarCommand("size --rate 200 --block 1ms --p99 60s --trial 1s -o plan.html"));

    assertThat(drawn(folder.resolve("plan.html"), folder))
        .contains(">advised</text>", ">target</text>", ">workers</text>", ">1.5x</text>");
  }

  private static String drawn(Path page, Path folder) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    return Invocation.ofProgram(folder, command)
        .out()
        .replaceAll("(?s)<script>.*?</script>", "")
        .replaceAll("data-(series|lines|names)=\"[^\"]*\"", "");
  }
}
