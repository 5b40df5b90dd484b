package dev.poolbench.sizer.trace;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Opens a trace of either format. */
public final class Traces {
  private static final byte[] FLIGHT_RECORDING = {'F', 'L', 'R', 0};

  private Traces() {}

  /**
   * Throws {@link BadInputException} for a file that cannot be read in exactly one way.
   *
   * @param pool picks among the pools in a flight recording
   */
  public static Trace read(Path file, @Nullable String pool) throws IOException {
    require(!Files.isDirectory(file), file + ": a folder, where a trace is one file");
    if (isFlightRecording(file)) {
      return FlightRecording.read(file, pool);
    }
    require(pool == null, file + ": --trace-pool is for Flight Recorder files");
    return CsvTrace.read(file);
  }

  private static boolean isFlightRecording(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      return Arrays.equals(bytes.readNBytes(FLIGHT_RECORDING.length), FLIGHT_RECORDING);
    }
  }
}
