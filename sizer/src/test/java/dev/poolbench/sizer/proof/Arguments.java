package dev.poolbench.sizer.proof;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The harness's command line: names of workloads, all by default, and a seed. */
record Arguments(List<Scenario> scenarios, long seed) {
  static Arguments parse(List<String> words) {
    List<Scenario> chosen = new ArrayList<>();
    long seed = 1;
    Iterator<String> rest = words.iterator();
    while (rest.hasNext()) {
      String word = rest.next();
      if (word.equals("--seed")) {
        seed = parseSeed(rest.hasNext() ? rest.next() : "");
      } else {
        chosen.add(named(word));
      }
    }
    return new Arguments(chosen.isEmpty() ? Scenario.all() : chosen, seed);
  }

  private static long parseSeed(String word) {
    try {
      return Long.parseLong(word);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("--seed takes a whole number", e);
    }
  }

  private static Scenario named(String word) {
    List<String> names = Scenario.all().stream().map(Scenario::name).toList();
    if (!names.contains(word)) {
      throw new IllegalArgumentException("'" + word + "' is not one of " + names);
    }
    return Scenario.all().get(names.indexOf(word));
  }
}
