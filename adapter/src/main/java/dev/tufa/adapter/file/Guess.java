package dev.tufa.adapter.file;

/** The description of a text file as its first rows give it. Later rows may call for wider types. */
public interface Guess {
    FileDescription description();

    /** Whether the description is known to hold for the whole file. */
    boolean isFinal();

    /** Returns the description of the whole file, reading whatever no scan has checked. */
    FileDescription settle(FileContext context);
}
