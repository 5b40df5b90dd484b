package dev.poolbench.stress.run;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** jcstress's own flags as the user gave them, completed with settings that suit these races. */
public record JcstressFlags(List<String> given) {
  /**
   * A sample owns threads, so few may exist at once, and actors must leave those threads some CPU.
   */
  private static final List<String> ALWAYS =
      List.of(
          "-strideSize=1", "-strideCount=64", "-af=NONE", "-spinStyle=THREAD_YIELD", "-pth=false");

  /** Short forks, unless {@code -m} picks a preset. */
  private static final List<String> SHORT_FORKS =
      List.of("-fsm=1", "-iters=1", "-time=500", "-sc=false");

  /** The flags for one run, which chooses its own tests and report folder. */
  List<String> completed() {
    List<String> flags = new ArrayList<>();
    for (Iterator<String> each = given.iterator(); each.hasNext(); ) {
      String flag = each.next();
      if (!is(flag, "[tr]")) {
        flags.add(flag);
      } else if (!flag.contains("=")) {
        each.next();
      }
    }
    Stream.concat(ALWAYS.stream(), has("m") ? Stream.empty() : SHORT_FORKS.stream())
        .filter(flag -> !has(flag.substring(1, flag.indexOf('='))))
        .forEach(flags::add);
    return flags;
  }

  /** Any flag about forks or JVMs needs the whole of jcstress. */
  Class<?> mainClass() {
    return has("(m|f|fsm|sc|af|hs|pth|jvmArgs.*)")
        ? org.openjdk.jcstress.Main.class
        : SingleForkMain.class;
  }

  public boolean has(String name) {
    return given.stream().anyMatch(flag -> is(flag, name));
  }

  private static boolean is(String flag, String name) {
    return flag.matches("--?" + name + "(=.*)?");
  }
}
