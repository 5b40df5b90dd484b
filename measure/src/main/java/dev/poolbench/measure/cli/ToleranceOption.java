package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.model.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The tolerance for all scores, and those for some rows. */
final class ToleranceOption {
  @Option(
      names = "--tolerance",
      paramLabel = "[REGEX=]PERCENT",
      description =
          "The largest change in a score that still counts as the same. Default: 10%%."
              + " With a REGEX, it applies only to the rows whose name or parameters match, and"
              + " the last match wins. REGEX=off reports those rows and never fails on them.")
  private List<String> given = new ArrayList<>();

  boolean isGiven() {
    return !given.isEmpty();
  }

  /** Throws {@link BadInputException} for a value that cannot be read. */
  ToleranceRules rules() {
    double usual = ToleranceRules.DEFAULT.usual();
    List<ToleranceRules.Rule> rules = new ArrayList<>();
    for (String text : given) {
      int split = text.lastIndexOf('=');
      try {
        if (split < 0) {
          usual = new PercentageConverter().convert(text);
        } else {
          rules.add(ruleOf(text.substring(0, split).strip(), text.substring(split + 1).strip()));
        }
      } catch (CommandLine.TypeConversionException e) {
        throw new BadInputException("--tolerance: " + e.getMessage());
      } catch (PatternSyntaxException e) {
        throw new BadInputException(
            "--tolerance: '" + e.getPattern() + "' is not a regex: " + e.getDescription());
      }
    }
    return new ToleranceRules(usual, rules);
  }

  private static ToleranceRules.Rule ruleOf(String regex, String value) {
    boolean off = value.equalsIgnoreCase("off");
    // Without the sign, size=10 would pass for a tolerance of 10% on every row that has a size.
    require(
        !regex.isEmpty() && (off || value.endsWith("%")),
        "--tolerance: '" + regex + "=" + value + "' is neither REGEX=30% nor REGEX=off");
    return new ToleranceRules.Rule(
        Pattern.compile(regex),
        off ? OptionalDouble.empty() : OptionalDouble.of(new PercentageConverter().convert(value)));
  }
}
