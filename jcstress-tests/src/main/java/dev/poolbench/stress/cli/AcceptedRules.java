package dev.poolbench.stress.cli;

import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** The known differences that a team has recorded, by the names of their rules. */
record AcceptedRules(Set<String> names) {
  static final AcceptedRules NONE = new AcceptedRules(Set.of());

  private static final int MOST_BYTES = 1 << 20;
  private static final int LONGEST_QUOTE = 80;

  /** Throws {@link IllegalArgumentException} for a word that is not one of the known names. */
  static AcceptedRules read(Path file, Collection<String> known) throws IOException {
    Set<String> names = new HashSet<>();
    List<String> lines = textOf(file).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String withoutComment = lines.get(i).split("#|//", 2)[0];
      for (String word : withoutComment.split("[\\h\\u200B,;\"'`]+", -1)) {
        if (!word.isEmpty()) {
          names.add(resolve(word, known, file + ", line " + (i + 1)));
        }
      }
    }
    return new AcceptedRules(names);
  }

  private static String resolve(String word, Collection<String> known, String place) {
    for (String name : known) {
      if (name.equalsIgnoreCase(word)) {
        return name;
      }
    }
    throw new IllegalArgumentException(
        "%s: no rule of this check is named '%s'; a run without --accept lists them, and a comment starts with #"
            .formatted(place, word.substring(0, Math.min(word.length(), LONGEST_QUOTE))));
  }

  private static String textOf(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException("--accept: there is no file " + file);
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException(file + ": larger than the limit of 1 MB");
      }
      // This reader follows a byte-order mark.
      try (Reader text =
          XmlStreamReader.builder().setInputStream(new ByteArrayInputStream(bytes)).get()) {
        return IOUtils.toString(text);
      }
    }
  }

  /** A test that did not run to its end stays a violation: it may have hidden anything. */
  CheckFinding apply(CheckFinding finding) {
    return names.contains(finding.test())
            && finding.verdict() == Verdict.VIOLATION
            && finding.finished()
        ? new CheckFinding(finding.test(), Verdict.ACCEPTED, finding.rule(), finding.evidence())
        : finding;
  }

  /** A line for each accepted rule that turned out otherwise than the file expects. */
  List<String> remarks(List<CheckFinding> applied) {
    List<String> remarks = new ArrayList<>();
    for (CheckFinding finding : applied.stream().filter(it -> names.contains(it.test())).toList()) {
      String accepted = finding.test() + " is accepted, but ";
      switch (finding.verdict()) {
        case PASS -> remarks.add(accepted + "passed in this run");
        case NOT_APPLICABLE -> remarks.add(accepted + "does not apply");
        case VIOLATION -> remarks.add(accepted + "did not run to its end, which counts");
        case NOTE, ACCEPTED -> {}
      }
    }
    return remarks;
  }
}
