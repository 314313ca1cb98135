<?xml version="1.0"?>
<project version="2.0">
<build name="quatmap draft">
<command>"quatmap" build --fast --quality draft --basedir "[EnginePath]" --moddir "[EnginePath][GameName]" "[MapFile]"</command>
</build>
<build name="quatmap normal">
<command>"quatmap" build --basedir "[EnginePath]" --moddir "[EnginePath][GameName]" "[MapFile]"</command>
</build>
<build name="quatmap final">
<command>"quatmap" build --quality final --basedir "[EnginePath]" --moddir "[EnginePath][GameName]" "[MapFile]"</command>
</build>
</project>
