package dev.tufa.exec.disk;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads the tests' classes a second time, as an application server or a BI tool may load the driver. */
public final class ClassPathCopy {
    private ClassPathCopy() {}

    /** Returns a class of the same name from a new class loader, which shares only the JDK with ours. */
    public static Class<?> load(Class<?> original) throws IOException, ClassNotFoundException {
        List<URL> urls = new ArrayList<>();
        for (String entry : Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
                .loadClass(original.getName());
    }
}
