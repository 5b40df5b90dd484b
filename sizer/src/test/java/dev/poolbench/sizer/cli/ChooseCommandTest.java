package dev.poolbench.sizer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.sizer.cli.SizeCommandTest.Invocation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChooseCommandTest {
  private static Invocation choose(String line) {
    return SizeCommandTest.run(
        line, arguments -> new ChooseCommand(ChooseCommandTest.class, arguments));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --pool jdk,nope | --pool: 'nope' is not one of
      --queue nope | --queue: 'nope'
      --policy drop | --policy: 'drop'
      --policy java.lang.String | is not a RejectedExecutionHandler
      --rounds 1 | --rounds must be
      --current pool=jdk | how many workers
      --current workers=0 | from 1 to
      --current workers=2,size=3 | size=3' is not KEY=VALUE
      --current workers=2,workers=3 | twice
      --current workers=2,capacity=0 | ambiguous
      --current workers=2,queue=array | needs a capacity
      --current workers=2,queue=transfer,capacity=5 | takes no capacity
      --current workers=2,pool=forkjoin,policy=abort | brings its own queue
      --current workers=2,capacity=5,policy=drop | --current: 'drop'
      -o absent/choice.html | cannot write
      """)
  void badValue_exitsTwoAtOnce(String flags, String cause) {
    Invocation run = choose("--rate 100 --block 5ms --p99 40ms " + flags);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void impossibleTarget_exitsOne_withNoTrial() {
    Invocation run = choose("--rate 100 --block 5ms --p99 1ms");

    assertThat(run.exitCode()).isOne();
    assertThat(run.out()).startsWith("No contender can meet the target: the tasks' own p99");
  }

  /** The target is so loose that no stall can miss it, but one worker falls ever further behind. */
  @Test
  void poolThatIsFarTooSmall_losesToTheSameResized(@TempDir Path folder) {
    Path page = folder.resolve("choice.html");

    Invocation run =
        choose(
            "--rate 100 --block 40ms --p99 60s --trial 1s --rounds 2 --pool jdk --policy abort"
                + " --current Workers=1,capacity=5000 --format csv -o "
                + page);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out().lines())
        .satisfiesExactly(
            it ->
                assertThat(it)
                    .startsWith("rank,current,pool,queue,policy,workers,capacity,load,")
                    .contains(",p99_ms,", ",rejected,"),
            it -> assertThat(it).matches("1,false,jdk,linked,abort,\\d+,\\d+,1,true,.*"),
            it -> assertThat(it).startsWith("2,true,jdk,linked,abort,1,5000,1,false,"),
            it -> assertThat(it).startsWith("1,false,"),
            it -> assertThat(it).startsWith("2,true,"));
    assertThat(page)
        .content()
        .contains(
            "comes from the size", "spring.task.execution.pool.core-size", "<td>2 yours</td>");
  }
}
