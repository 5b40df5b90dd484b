package dev.poolbench.measure.io;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Reads a user's file, up to a limit. */
public final class TextFile {
  private static final long MOST_MEGABYTES = 256;

  private TextFile() {}

  /** Throws {@link BadInputException} if the file is missing, empty or too large. */
  public static String read(Path file) throws IOException {
    try (Reader reader = open(file, MOST_MEGABYTES)) {
      String text = IOUtils.toString(reader);
      require(!text.isBlank(), file + ": the file is empty");
      return text;
    }
  }

  /** For a file that is too large to hold. It, or its reader, throws as {@link #read} does. */
  public static Reader open(Path file, long mostMegabytes) throws IOException {
    require(Files.exists(file), file + ": no such file or folder");
    require(!Files.isDirectory(file), file + ": a folder, where a file is needed");
    BadInputException tooLarge =
        new BadInputException(file + ": larger than the limit of " + mostMegabytes + " MB");
    long mostBytes = mostMegabytes << 20;
    if (Files.size(file) > mostBytes) {
      throw tooLarge;
    }
    // A pipe has no size, so the stream is bounded too. This reader follows a byte-order mark.
    InputStream bytes =
        BoundedInputStream.builder()
            .setPath(file)
            .setMaxCount(mostBytes + 1)
            .setOnMaxCount(
                (most, count) -> {
                  throw tooLarge;
                })
            .get();
    return XmlStreamReader.builder().setInputStream(bytes).get();
  }
}
