package dev.tufa.exec.registry;

/** Related scalar functions. List an implementation in {@code META-INF/services} to have it found. */
public interface FunctionSet {
    void declare(Declarations functions);
}
