package dev.poolbench.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Atomic access to a plain field, which spares the path of a task the hop to an atomic object. */
public final class Handles {
  private Handles() {}

  /** A field of the class that made the lookup. */
  public static VarHandle field(MethodHandles.Lookup owner, String name, Class<?> type) {
    try {
      return owner.findVarHandle(owner.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
