<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="2" tileheight="2" tilecount="2" columns="2">
 <image source="stone.png" width="4" height="2"/>
</tileset>
