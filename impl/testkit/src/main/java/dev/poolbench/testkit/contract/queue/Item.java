package dev.poolbench.testkit.contract.queue;

/** An element that a priority queue can rank, and that a queue made for tasks can hold. */
public record Item(String name) implements Runnable, Comparable<Item> {
  @Override
  public void run() {}

  @Override
  public int compareTo(Item other) {
    return name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return name;
  }
}
