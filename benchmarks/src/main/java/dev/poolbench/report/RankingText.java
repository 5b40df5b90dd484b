package dev.poolbench.report;

import dev.poolbench.results.Row;
import dev.poolbench.stats.Ranking;
import dev.poolbench.stats.Ratio;
import java.io.PrintStream;
import java.util.List;

/** Rankings as plain text. */
public final class RankingText {
  private RankingText() {}

  public static void print(List<Ranking> rankings, PrintStream out) {
    for (Ranking ranking : rankings) {
      out.println();
      out.println(ranking.conditions().toString().replace(" threads=0", ""));
      for (Ranking.Entry entry : ranking.entries()) {
        out.printf(
            "  %-16s %10.3f %-7s %s%n",
            entry.name(), entry.row().score(), entry.row().unit(), versus(ranking, entry));
      }
    }
  }

  private static String versus(Ranking ranking, Ranking.Entry entry) {
    if (entry.speed().isEmpty()) {
      return "";
    }
    Row baseline = ranking.baseline().orElseThrow();
    if (baseline.equals(entry.row())) {
      return "  1.00x baseline";
    }
    Ratio speed = entry.speed().get();
    return "%6.2fx %s".formatted(speed.value(), Ranking.nameOf(baseline))
        + (speed.hasInterval() ? " (95%%: %.2f to %.2f)".formatted(speed.low(), speed.high()) : "");
  }
}
