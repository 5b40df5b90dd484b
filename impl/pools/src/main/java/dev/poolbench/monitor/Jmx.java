package dev.poolbench.monitor;

import dev.poolbench.internal.JmxNames;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Puts pools on the platform's MBean server. */
public final class Jmx {
  private Jmx() {}

  /**
   * Registers a {@link PoolMXBean} as {@code dev.poolbench:type=ThreadPool,name=NAME} until the
   * pool terminates or the name is unregistered. A name of ASCII letters, digits, {@code _}, {@code
   * .} and {@code -} stands as it is, and any other as {@link ObjectName#quote} gives it.
   *
   * @throws IllegalStateException if a live pool has that name already
   */
  public static ObjectName register(ManagedPool pool, String name) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    try {
      ObjectName registered = JmxNames.of("ThreadPool", name);
      Registration registration = new Registration(pool);
      server.registerMBean(registration, registered);
      registration.onceUnregistered(
          pool.whenTerminated(() -> registration.end(server, registered)));
      return registered;
    } catch (InstanceAlreadyExistsException e) {
      throw new IllegalStateException("JMX already has a pool named '" + name + "'", e);
    } catch (JMException e) {
      throw new IllegalStateException("cannot register the pool '" + name + "'", e);
    }
  }
}
