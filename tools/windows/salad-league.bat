@echo off
rem Runs any of the commands from a terminal: salad-league backup --list
setlocal
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
"%~dp0python\python.exe" -I -X utf8 -m salad_league %*
