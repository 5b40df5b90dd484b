package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.BadInputException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/** JMH lets one fork run on a machine at a time. Ours live side by side, under one hold of it. */
public final class JmhLock {
  static final String IGNORE = "jmh.ignoreLock";

  private JmhLock() {}

  public static Closeable take() throws IOException {
    if (Boolean.getBoolean(IGNORE)) {
      return () -> {};
    }
    File file = new File(System.getProperty("java.io.tmpdir"), "jmh.lock");
    RandomAccessFile opened = new RandomAccessFile(file, "rw");
    // Or no other user could ever run JMH here.
    file.setWritable(true, false);
    if (opened.getChannel().tryLock() == null) {
      opened.close();
      throw new BadInputException(
          "another JMH holds %s; to measure beside it, give java -D%s=true"
              .formatted(file, IGNORE));
    }
    return opened;
  }
}
