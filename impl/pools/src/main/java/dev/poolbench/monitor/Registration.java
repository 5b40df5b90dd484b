package dev.poolbench.monitor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * A pool's bean on a server. Ending it never removes another pool's, although servers unregister by
 * name, and the owner may hand the name to a successor at any moment.
 */
final class Registration extends StandardMBean {
  private static final ThreadLocal<@Nullable Registration> ENDING = new ThreadLocal<>();

  /** Those of {@code reconfigure}, of which {@code resize} has the first two. */
  private static final List<String> PARAMETERS =
      List.of("coreSize", "maxSize", "keepAliveMillis", "queueCapacity", "policy");

  private final CompletableFuture<@Nullable Void> unregistered = new CompletableFuture<>();
  private volatile boolean ended;

  Registration(ManagedPool pool) {
    super(new PoolBean(pool), PoolMXBean.class, /* isMXBean= */ true);
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
    return PARAMETERS.get(index);
  }

  @Override
  protected String getDescription(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
    return PARAMETERS.get(index);
  }

  /** Runs the action when the bean leaves its server, or now if it has. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void onceUnregistered(Runnable action) {
    unregistered.thenRun(action);
  }

  @Override
  public void postDeregister() {
    unregistered.complete(null);
  }

  void end(MBeanServer server, ObjectName name) {
    // A bean of another kind may hold the name by now, and it would not refuse.
    if (ended) {
      return;
    }
    ENDING.set(this);
    try {
      server.unregisterMBean(name);
    } catch (JMException alreadyGone) {
      // Its owner unregistered it just now.
    } finally {
      ENDING.remove();
    }
  }

  /**
   * The server asks the bean that it found under the name, on the caller's thread. Refusing here
   * closes the race in which the name changes hands after {@link #end} has read {@code ended}.
   */
  @Override
  public void preDeregister() throws InstanceNotFoundException {
    Registration meant = ENDING.get();
    // The server's listeners run next on this thread, and may unregister other pools.
    ENDING.remove();
    if (meant != null && !meant.equals(this)) {
      throw new InstanceNotFoundException("the name has passed to another pool");
    }
    ended = true;
  }
}
