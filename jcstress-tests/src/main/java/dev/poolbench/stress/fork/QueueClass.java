package dev.poolbench.stress.fork;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntFunction;

/** Makes a user's queues through their {@code (int capacity)} constructor. */
public record QueueClass(IntFunction<?> constructor) {
  /** A queue that takes this many items beyond its capacity is taken to have no bound. */
  private static final int MOST_EXCESS = 10_000;

  /**
   * Looks a class up with the thread's context class loader.
   *
   * @throws IllegalArgumentException with a line for the user, if it will not do
   */
  public static QueueClass named(String name) {
    try {
      Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
      if (!BlockingQueue.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(name + " is not a BlockingQueue");
      }
      if (Modifier.isAbstract(type.getModifiers()) || !Modifier.isPublic(type.getModifiers())) {
        throw new IllegalArgumentException(name + " must be a public, concrete class");
      }
      Constructor<?> constructor = type.getConstructor(int.class);
      return new QueueClass(capacity -> call(constructor, capacity));
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "'" + name + "' is not a class on --class-path; give its name with the package", e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          name + " needs a public constructor (int capacity); a subclass can add one", e);
    } catch (LinkageError e) {
      throw new IllegalArgumentException(
          name + " cannot be loaded: " + Objects.requireNonNullElse(e.getCause(), e), e);
    }
  }

  @SuppressWarnings("unchecked") // An Item suits every queue that we can test.
  public <E> BlockingQueue<E> create(int capacity) {
    return (BlockingQueue<E>) constructor.apply(capacity);
  }

  private static Object call(Constructor<?> constructor, int capacity) {
    try {
      return constructor.newInstance(capacity);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "new %s(%d) failed: %s"
              .formatted(
                  constructor.getName(), capacity, Objects.requireNonNullElse(e.getCause(), e)),
          e);
    }
  }

  /** How many items such a queue really takes. Some round their capacity up, or ignore it. */
  public OptionalInt boundFor(int capacity) {
    BlockingQueue<Item> queue = create(capacity);
    for (int held = 0; held < capacity + MOST_EXCESS; held++) {
      if (!queue.offer(new Item("item " + held))) {
        return OptionalInt.of(held);
      }
    }
    return OptionalInt.empty();
  }
}
