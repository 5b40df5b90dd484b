package dev.poolbench.measure.io;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;

/** Writes files so that a reader, or a crash, never leaves or finds half of one. */
public final class OutputFile {
  private OutputFile() {}

  /** Returns the path, or throws {@link BadInputException} if no file can be written there. */
  public static Path checked(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new BadInputException("cannot write " + file + ": it is a folder");
    }
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new BadInputException(
          "cannot write " + file + ": " + folder + " is not a writable folder");
    }
    return file;
  }

  public static void replace(Path file, String text) throws IOException {
    if (Files.exists(checked(file)) && !Files.isRegularFile(file)) {
      // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
      Files.writeString(file, text);
      return;
    }
    Path target = Files.exists(file) ? file.toRealPath() : file;
    Path draft = target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID());
    try {
      if (Files.exists(target)) {
        // For its permissions and group, which a new file would not have.
        Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
      }
      boolean readOnly = Files.exists(draft) && !Files.isWritable(draft);
      if (readOnly) {
        draft.toFile().setWritable(true);
      }
      Files.writeString(draft, text);
      if (readOnly) {
        draft.toFile().setWritable(false);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** As {@link #checked}, and also refuses to overwrite one of the inputs. */
  public static void checkedAgainst(Path file, List<Path> inputs) throws IOException {
    checked(file);
    for (Path input : inputs) {
      if (Files.isDirectory(input)
          && ResultFiles.isResultName(file)
          && file.toAbsolutePath().normalize().startsWith(input.toAbsolutePath().normalize())) {
        throw new BadInputException(
            "cannot write " + file + ": it would be read as results in " + input);
      }
      if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
        throw new BadInputException("cannot write " + file + ": it is one of the inputs");
      }
    }
  }
}
