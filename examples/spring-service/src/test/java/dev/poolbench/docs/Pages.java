package dev.poolbench.docs;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** The project's Markdown pages. */
final class Pages {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  private Pages() {}

  static List<Path> all() throws IOException {
    return filesEndingIn(".md");
  }

  static List<Path> filesEndingIn(String extension) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        ROOT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
            return !folder.equals(ROOT)
                    && folder.getFileName().toString().matches("target|bench-runs|\\..*")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
            if (file.toString().endsWith(extension)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return found;
  }
}
