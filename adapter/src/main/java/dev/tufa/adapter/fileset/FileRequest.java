package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.OptionValue;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The files that a statement asks for.
 *
 * @param paths paths or patterns; at least one
 * @param options as the user spelt them
 */
public record FileRequest(List<String> paths, Format format, Map<String, OptionValue> options)
        implements Serializable {}
