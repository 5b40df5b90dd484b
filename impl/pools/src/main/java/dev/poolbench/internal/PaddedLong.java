package dev.poolbench.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An atomic long with a cache line to itself, so that writing it slows no neighbour's readers. */
@SuppressWarnings("unused") // HotSpot keeps fields of one size in declaration order.
public final class PaddedLong {
  private static final VarHandle VALUE = Handles.field(MethodHandles.lookup(), "value", long.class);

  private long before1, before2, before3, before4, before5, before6, before7;
  private volatile long value;
  private long after1, after2, after3, after4, after5, after6, after7;

  public long get() {
    return value;
  }

  public void setRelease(long newValue) {
    VALUE.setRelease(this, newValue);
  }

  public boolean compareAndSet(long expected, long newValue) {
    return VALUE.compareAndSet(this, expected, newValue);
  }
}
