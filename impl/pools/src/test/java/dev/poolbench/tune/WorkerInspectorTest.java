package dev.poolbench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.PoolFixture;
import dev.poolbench.pool.ThreadPool;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;

class WorkerInspectorTest extends PoolFixture {
  private final WorkerInspector inspector = new WorkerInspector();
  private final ThreadPool pool = build(ThreadPool.builder().size(5));

  private WorkerStates states() {
    return inspector.inspect(pool.running());
  }

  @Test
  void futuresAndLatches_areAwaited_butPermitsAreNot() {
    Semaphore permits = new Semaphore(0);
    pool.execute(new FutureTask<>(() -> new FutureTask<>(() -> 0).get()));
    pool.execute(new FutureTask<>(() -> new CompletableFuture<>().get()));
    block(pool, 1);
    pool.execute(permits::acquireUninterruptibly);
    try {
      eventually(
          () ->
              pool.running().stream()
                      .filter(task -> task.thread().getState() == Thread.State.WAITING)
                      .count()
                  == 4);

      assertThat(states().awaiting()).isEqualTo(3);
      assertThat(states().computing()).isZero();
    } finally {
      permits.release();
    }
  }

  @Test
  void workInJavaOrNativeCode_isComputing_butInputIsNot() throws Exception {
    Pipe pipe = Pipe.open();
    try {
      pool.execute(new FutureTask<>(() -> pipe.source().read(ByteBuffer.allocate(1))));
      eventually(() -> pool.getActiveCount() == 1 && states().computing() == 0);

      byte[] noise = new byte[1 << 20];
      new Random(1).nextBytes(noise);
      repeat(Thread::onSpinWait);
      repeat(() -> deflate(noise));

      // Again and again, so that it is not by chance between two native calls.
      int[] inARow = {0};
      eventually(() -> (inARow[0] = states().computing() == 2 ? inARow[0] + 1 : 0) == 3);
      assertThat(states().awaiting()).isZero();
    } finally {
      pipe.sink().close();
      pipe.source().close();
    }
  }

  private void repeat(Runnable work) {
    pool.execute(
        () -> {
          while (gate.getCount() > 0) {
            work.run();
          }
        });
  }

  private static void deflate(byte[] input) {
    Deflater deflater = new Deflater();
    deflater.setInput(input);
    deflater.finish();
    deflater.deflate(new byte[2 * input.length]);
    deflater.end();
  }
}
