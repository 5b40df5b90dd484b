package dev.poolbench.internal;

import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Keeps a user's name from being read as keys or as a pattern. */
public final class JmxNames {
  private JmxNames() {}

  public static ObjectName of(String type, String name) throws MalformedObjectNameException {
    String value = name.matches("[\\w.-]+") ? name : ObjectName.quote(name);
    return new ObjectName("dev.poolbench:type=" + type + ",name=" + value);
  }
}
