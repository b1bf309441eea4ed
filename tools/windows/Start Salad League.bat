@echo off
title Salad League
if not exist "%~dp0python\python.exe" (
  echo First unzip: right-click the zip, choose Extract All, and open the new folder.
  echo Decompressez d'abord : clic droit sur le zip, Extraire tout, puis ouvrez le dossier.
  pause
  exit /b 1
)
setlocal
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
"%~dp0python\python.exe" -I -X utf8 -m salad_league start %*
if errorlevel 1 pause
