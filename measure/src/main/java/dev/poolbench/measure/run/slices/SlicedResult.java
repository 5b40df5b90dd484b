package dev.poolbench.measure.run.slices;

import dev.poolbench.measure.run.launch.ForkResult;
import java.util.List;
import java.util.Optional;

/**
 * What one batch of JVMs gave.
 *
 * @param forks those that ended, with their slices joined
 * @param whyForks the reason, if slices would bias these rows; their failures still count
 */
public record SlicedResult(List<ForkResult> forks, Optional<String> whyForks) {
  static SlicedResult needsForks(String reason) {
    return new SlicedResult(List.of(), Optional.of(reason));
  }
}
