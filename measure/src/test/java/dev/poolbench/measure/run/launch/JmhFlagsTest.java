package dev.poolbench.measure.run.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmhFlagsTest {
  @ParameterizedTest
  @CsvSource({
    "i, -i 3 Sort, Sort",
    "i, --i=3 -wi 2, -wi 2",
    "t, -t4 -to 5s -tu us, -to 5s -tu us",
    "w, -w 1s -wi 2 -wf 1, -wi 2 -wf 1",
    "p, -p a=1 -pb=2 -p=c=3 -prof=gc -prof stack, -prof=gc -prof stack",
    "r, -r 1s -rf json --own-flag r, -rf json --own-flag r"
  })
  void flag_isFoundInEachSpelling_andNoOtherIsTouched(String flag, String typed, String rest) {
    JmhFlags flags = new JmhFlags(List.of(typed.split(" ")));

    assertThat(flags.has(flag)).isTrue();
    assertThat(String.join(" ", flags.without(flag).words())).isEqualTo(rest);
  }

  @ParameterizedTest
  @CsvSource({
    "-prof jfr -prof gc, -prof jfr:dir=run/round-1 -prof gc",
    "-prof=async:dir=mine;output=jfr X, -prof async:output=jfr;dir=mine/round-1 X"
  })
  void profilerThatWritesFiles_getsAFolderForEachJvm(String typed, String expected) {
    JmhFlags flags =
        new JmhFlags(List.of(typed.split(" ")))
            .writingProfilesTo(Path.of("run"), Path.of("round-1"));

    assertThat(String.join(" ", flags.words()).replace('\\', '/')).isEqualTo(expected);
  }
}
