package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.run.launch.hook.FlagHook;
import dev.poolbench.measure.run.launch.hook.FootprintHook;
import dev.poolbench.measure.run.launch.hook.JitWarmup;
import dev.poolbench.measure.run.launch.hook.ListingHook;
import dev.poolbench.measure.run.launch.hook.PageFaultWarmup;
import dev.poolbench.measure.run.launch.hook.ParentWatch;
import dev.poolbench.measure.run.launch.hook.RecordingHook;
import dev.poolbench.measure.run.launch.hook.SteadyWarmup;
import dev.poolbench.measure.run.launch.hook.TurnHook;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A temporary folder for the hooks' classes and sockets, which only this user can enter. */
public final class ScratchFolder implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("poolbench");
  private int names;

  public ScratchFolder() throws IOException {
    for (Class<?> hook :
        List.of(
            TurnHook.class,
            PageFaultWarmup.class,
            JitWarmup.class,
            SteadyWarmup.class,
            ListingHook.class,
            FlagHook.class,
            FootprintHook.class,
            RecordingHook.class,
            ParentWatch.class)) {
      String name = hook.getName().replace('.', '/') + ".class";
      FileUtils.writeByteArrayToFile(
          classes().resolve(name).toFile(), IOUtils.resourceToByteArray("/" + name));
    }
  }

  Path classes() {
    return folder.resolve("classes");
  }

  public Path newFolder() throws IOException {
    return Files.createDirectory(newName());
  }

  ServerSocketChannel newSocket() throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      return server.bind(UnixDomainSocketAddress.of(newName()), 1);
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  /** A socket's path may have about 100 bytes, and some file systems hold none. */
  Optional<String> whyNoSockets() {
    try {
      newSocket().close();
      return Optional.empty();
    } catch (IOException | UnsupportedOperationException e) {
      return Optional.of("no local socket can be made in " + folder + ": " + e.getMessage());
    }
  }

  /** All of one length, so that if one fits in a socket's address then all do. */
  private Path newName() {
    return folder.resolve("%06d".formatted(names++));
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
