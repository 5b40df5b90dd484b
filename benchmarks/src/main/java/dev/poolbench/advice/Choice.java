package dev.poolbench.advice;

import dev.poolbench.measure.compare.Estimator;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.report.Advice.Quote;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The contender to take: the simplest that no other beats over all the work that both ran. So a
 * lead within the noise never changes the choice.
 *
 * @param leads its speed against each other candidate, the closest first
 */
record Choice(String name, List<Quote> leads) {
  /** What a service already has, then the library's default, and then its alternatives. */
  static final Comparator<String> SIMPLEST_FIRST =
      RowTable.inOrder(
          "jdk/linked", "jdk/array", "cas/task", "cas/lanes", "lock/task", "split/task");

  /** The candidates come simplest first. */
  static Choice among(List<String> candidates, List<KindOfWork> kinds) {
    List<Choice> all =
        candidates.stream()
            .map(
                name ->
                    new Choice(
                        name,
                        candidates.stream()
                            .filter(other -> !other.equals(name))
                            .flatMap(other -> overall(name, other, kinds).stream())
                            .sorted(Comparator.comparingDouble(lead -> lead.speed().value()))
                            .toList()))
            .toList();
    return all.stream()
        .filter(
            it ->
                !it.leads.isEmpty()
                    && it.leads.stream()
                        .noneMatch(lead -> SpeedVerdict.of(lead.speed()) == SpeedVerdict.SLOWER))
        .findFirst()
        .orElse(all.get(0));
  }

  /** The geometric mean. Tails count only if there is nothing else, since their noise drowns it. */
  private static Optional<Quote> overall(String one, String other, List<KindOfWork> all) {
    List<KindOfWork> shared = KindOfWork.sharedBy(one, other, all);
    List<KindOfWork> speeds =
        shared.stream().filter(kind -> kind.conditions().isPrimary()).toList();
    List<KindOfWork> kinds = speeds.isEmpty() ? shared : speeds;
    if (kinds.size() < 2) {
      return kinds.stream().findFirst().map(kind -> kind.speedOf(one, other));
    }
    return Optional.of(
        new Quote(
            "the mean of "
                + kinds.size()
                + " kinds of "
                + (kinds.stream().allMatch(kind -> WorkNames.isZero(kind.conditions(), "work"))
                    ? "empty task"
                    : "work"),
            one,
            other,
            Estimator.ratio(mean(one, kinds), mean(other, kinds))));
  }

  private static Row mean(String contender, List<KindOfWork> kinds) {
    return MeanRows.of(
        kinds.get(0).conditions(),
        kinds.stream().map(kind -> MeanRows.asRate(kind.row(contender))).toList());
  }
}
