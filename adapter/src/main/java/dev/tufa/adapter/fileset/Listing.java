package dev.tufa.adapter.fileset;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds the files that paths and patterns name. */
final class Listing {
    private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[{");
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/" + java.io.File.separator);
    private static final String ANY_DEPTH = "**";

    /** A file, and its state when it was found. */
    record Entry(String path, FileStamp stamp) implements Serializable {}

    private final List<String> steps;
    private final List<@Nullable PathMatcher> matchers = new ArrayList<>();
    private final Cancellation cancellation;
    private final SortedMap<String, Entry> found = new TreeMap<>();

    private Listing(String pattern, Cancellation cancellation) {
        this.steps = new ArrayList<>(Splitter.on(SEPARATOR).omitEmptyStrings().splitToList(pattern));
        this.cancellation = cancellation;
        if (steps.get(steps.size() - 1).equals(ANY_DEPTH)) {
            steps.add("*");
        }
        for (String step : steps) {
            matchers.add(hasWildcard(step) ? FileSystems.getDefault().getPathMatcher("glob:" + step) : null);
        }
    }

    /** Lists the paths in turn, and each pattern's files by name. Each must name at least one file. */
    static List<Entry> of(List<String> paths, Cancellation cancellation) {
        List<Entry> entries = new ArrayList<>();
        for (String path : paths) {
            if (isPattern(path)) {
                entries.addAll(expand(path, cancellation));
            } else {
                entries.add(new Entry(path, new InputFile(path).stamp()));
            }
        }
        return entries;
    }

    /** Whether a path has wildcards. The name of a file that exists, such as {@code sales[1].csv}, is taken as it is. */
    static boolean isPattern(String path) {
        return hasWildcard(path) && !new java.io.File(path).isFile();
    }

    static List<String> foldersOf(String path) {
        List<String> steps = Splitter.on(SEPARATOR).splitToList(path);
        return steps.subList(0, steps.size() - 1);
    }

    private static boolean hasWildcard(String text) {
        return WILDCARD.matchesAnyOf(text);
    }

    private static Collection<Entry> expand(String pattern, Cancellation cancellation) {
        int start = SEPARATOR.lastIndexIn(pattern.substring(0, WILDCARD.indexIn(pattern))) + 1;
        Path folder = new InputFile(pattern.substring(0, start)).path();
        try {
            Listing listing = new Listing(pattern.substring(start), cancellation);
            listing.search(folder, 0);
            if (listing.found.isEmpty()) {
                throw new TufaException(
                        SqlState.UNDEFINED_FILE,
                        "no file matches '%s': looked in %s".formatted(pattern, folder.toAbsolutePath()));
            }
            return listing.found.values();
        } catch (PatternSyntaxException | InvalidPathException e) {
            throw new TufaException(
                    SqlState.UNDEFINED_FILE, "'%s' is neither a file nor a valid pattern".formatted(pattern), e);
        } catch (IOException | DirectoryIteratorException e) {
            throw new TufaException(SqlState.IO_ERROR, "cannot list '%s': %s".formatted(pattern, IoErrors.cause(e)), e);
        }
    }

    /** Follows the steps from {@code step} on, given that those before it led to {@code path}. */
    private void search(Path path, int step) throws IOException {
        cancellation.check();
        if (step == steps.size()) {
            addIfFile(path);
            return;
        }
        PathMatcher matcher = matchers.get(step);
        if (matcher == null) {
            search(path.resolve(steps.get(step)), step + 1);
        } else if (!steps.get(step).equals(ANY_DEPTH)) {
            for (Path child : children(path, steps.get(step).startsWith("."))) {
                if (matcher.matches(child.getFileName()) || child.endsWith(steps.get(step))) {
                    search(child, step + 1);
                }
            }
        } else {
            search(path, step + 1);
            for (Path child : children(path, false)) {
                // A link could lead back up the tree.
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    search(child, step);
                }
            }
        }
    }

    /** Hidden files include those of an export that is still running. */
    private static List<Path> children(Path folder, boolean hiddenToo) throws IOException {
        DirectoryStream.Filter<Path> visible = child -> {
            String name = child.getFileName().toString();
            return (hiddenToo || !name.startsWith(".")) && !name.equals("_SUCCESS");
        };
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder, visible)) {
            return Lists.newArrayList(children);
        } catch (NoSuchFileException | NotDirectoryException noFolder) {
            return List.of();
        }
    }

    private void addIfFile(Path path) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                found.put(path.toString(), new Entry(path.toString(), FileStamp.of(attributes)));
            }
        } catch (FileSystemException e) {
            if (!(e instanceof NoSuchFileException) && Files.isDirectory(path.resolveSibling("."))) {
                throw e;
            }
        }
    }
}
